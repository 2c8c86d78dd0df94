-- What `discover` learned of each company that it researched. It outlives the run, which may be pruned.
create table findings (
    number integer primary key,
    run text not null,
    topic text not null,
    symbol text not null,
    name text not null,
    session text not null,
    conviction integer,
    learned text not null,
    picked integer not null
);
create index findings_by_symbol on findings (symbol);
