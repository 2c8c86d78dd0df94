-- The reader's book. Figures are decimal text, so that none is rounded.
create table ledger (
    id integer primary key,
    day text not null,
    kind text not null,
    symbol text not null,
    quantity text,
    price text,
    fee text,
    amount text,
    currency text not null,
    corrects integer references ledger (id) check (corrects < id),
    source text not null,
    recorded_at text not null
);
create index ledger_by_corrected on ledger (corrects);

create trigger ledger_is_never_updated before update on ledger
begin select raise(abort, 'the ledger is append-only'); end;
create trigger ledger_is_never_deleted before delete on ledger
begin select raise(abort, 'the ledger is append-only'); end;
-- "insert or replace" deletes without firing the trigger above.
create trigger ledger_is_never_replaced before insert on ledger
when exists (select 1 from ledger where id = new.id or corrects = new.corrects)
begin select raise(abort, 'the ledger is append-only'); end;

-- The source's splits for each symbol in the ledger. Not in the cache, since a delisted symbol's cannot be fetched again.
create table listings (
    symbol text primary key,
    body blob not null
);
