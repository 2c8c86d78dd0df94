-- The latest outside answer of each kind: a profile, a news feed, a model's reply.
create table answers (
    kind text not null,
    key text not null,
    stored_at integer not null,
    body blob not null,
    primary key (kind, key)
);
