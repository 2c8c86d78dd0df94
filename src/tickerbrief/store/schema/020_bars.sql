-- A version of a price series is the rows of its `base`, overlaid with those of each later version up to itself.
-- Numbers are never reused, since runs refer to them.
create table bar_versions (
    version integer primary key autoincrement,
    series text not null,
    base integer not null,
    stored_at integer not null,
    rows blob not null
);
create index bar_versions_by_series on bar_versions (series, base);
