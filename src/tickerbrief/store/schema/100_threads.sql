-- The conversations of `ask --thread`. The body is JSON: the messages, and what a follow-up question refers to.
create table threads (
    name text primary key,
    body text not null
);
