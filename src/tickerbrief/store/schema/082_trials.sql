-- Every variant that a strategy search has tried. Never pruned: their number sets the bar for the next.
create table trials (
    id integer primary key,
    symbol text not null,
    body blob not null
);
create index trials_by_symbol on trials (symbol);
