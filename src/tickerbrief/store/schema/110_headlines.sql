-- Each symbol's recent headlines, and how far they are complete. They are compressed together, as they share much text.
create table headlines (
    symbol text primary key,
    checked_at real not null,
    body blob not null
);
