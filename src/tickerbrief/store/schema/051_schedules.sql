-- How far the daemon has got with each list.
create table schedules (
    watchlist text primary key,
    body blob not null
);
