-- What each target's label last stood for, so that a renamed target can be recognised. It holds no URL.
create table targets (
    label text not null,
    fingerprint text not null,
    primary key (label, fingerprint)
) without rowid;
