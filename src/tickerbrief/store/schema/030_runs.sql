-- `body` is the record, a newline and the result, as JSON, compressed together since they share most of their text.
-- So do two days' runs of one list: with a `base`, the body is compressed against that run's.
create table runs (
    number integer primary key,
    id text not null unique,
    kind text not null,
    subject text not null,
    started_at text not null,
    version text not null,
    session text,
    issued integer not null,
    base integer,
    body blob not null
);
create index runs_by_subject on runs (kind, subject, session);

-- The versions of bars that a run refers to, which pruning must spare.
create table run_bars (
    run integer not null references runs (number) on delete cascade,
    version integer not null,
    primary key (run, version)
) without rowid;
