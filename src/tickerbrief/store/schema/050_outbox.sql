-- One row for each thing that a target is owed: a digest, named by its run, or a notice with its own text.
-- A row stays after it is sent, so that its key is never queued for that target again.
create table outbox (
    number integer primary key,
    target text not null,
    key text not null,
    watchlist text not null,
    run text,
    symbols text not null,  -- a JSON list: those of a short update, or none for a whole digest
    title text not null,
    body text not null,
    queued_at integer not null,
    attempts integer not null default 0,
    retry_at integer not null,
    reason text not null default '',
    sent_at integer,
    unique (target, key)
);
create index outbox_waiting on outbox (number) where sent_at is null;
