-- Passages of knowledge/ as 32-bit vectors, by model and content.
create table embeddings (
    model text not null,
    fingerprint text not null,
    vector blob not null,
    primary key (model, fingerprint)
);
