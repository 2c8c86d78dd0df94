-- The reader's corrections of method. Ids are never reused, since runs refer to them.
create table notes (
    id integer primary key autoincrement,
    text text not null,
    symbol text not null,
    sector text not null,
    added text not null,
    unique (text, symbol, sector)
);
