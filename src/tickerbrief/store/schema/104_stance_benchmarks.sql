-- The symbol that `benchmark_change` is of. It is empty where it was not recorded.
alter table stances add column benchmark text not null default '';
-- The ticker's latest session when the outcome was stored. It is null where it was not recorded.
alter table stances add column settled_on text;
-- These came from a formula with other probabilities, so they are scored as a source of their own.
update stances set source = 'uncalibrated' where source = 'simulated';
