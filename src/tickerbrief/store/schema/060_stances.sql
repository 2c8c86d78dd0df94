-- Each session's first stance from each source. `change` is null until its outcome is known.
create table stances (
    session text not null,
    symbol text not null,
    source text not null,
    model text not null,
    label text not null,
    momentum real not null,
    change real,
    benchmark_change real,
    primary key (session, symbol, source)
) without rowid;
create index open_stances on stances (symbol, session) where change is null;
