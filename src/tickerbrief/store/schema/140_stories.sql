-- What the digests held, for search. It is made from the runs when first needed, and goes when they are pruned.
create table indexed_runs (run integer primary key references runs (number) on delete cascade);

create table stories (
    id integer primary key,
    run integer not null references indexed_runs (run) on delete cascade,
    symbol text not null,
    day text not null,
    title text not null,
    kind text not null,
    importance real not null,
    new integer not null,
    body blob not null,
    title_stems text not null,
    other_stems text not null,
    vector_model text,
    vector blob,
    unique (symbol, day, title)
);
create index stories_by_day on stories (day);
create index stories_by_run on stories (run);
