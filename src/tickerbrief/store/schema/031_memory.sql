-- What a list's reader had been told once a session's digest was issued.
create table memory (
    watchlist text not null,
    session text not null,
    body blob not null,
    primary key (watchlist, session)
);

create table timeline (
    watchlist text not null,
    symbol text not null,
    day text not null,
    kind text not null,
    text text not null,
    url text not null,
    private integer not null,
    primary key (watchlist, symbol, day, kind, text)
) without rowid;
