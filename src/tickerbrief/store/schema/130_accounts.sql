-- Entries made before there were accounts are all in one. Adding a column updates no row, so the triggers allow it.
alter table ledger add column account text not null default 'main';
-- The symbol that a rename replaces.
alter table ledger add column previous text not null default '';
-- What a trade cost or brought in an account that is kept in another currency.
alter table ledger add column settled text;
alter table ledger add column settled_in text not null default '';
