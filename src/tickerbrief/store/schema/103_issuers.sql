-- The company that each symbol stood for. Not in the cache, since a symbol can lie unused for years before it is reused.
create table issuers (
    source text not null,
    symbol text not null,
    body blob not null,
    primary key (source, symbol)
);
