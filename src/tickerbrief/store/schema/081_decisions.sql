-- The reader's decisions, each with the book as it stood. Hindsight may not edit them.
create table decisions (
    id integer primary key,
    body blob not null
);

create trigger decisions_are_never_updated before update on decisions
begin select raise(abort, 'decisions are append-only'); end;
create trigger decisions_are_never_deleted before delete on decisions
begin select raise(abort, 'decisions are append-only'); end;
