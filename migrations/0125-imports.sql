create table import_runs (
  id integer generated always as identity primary key,
  source text not null,
  -- What was read, such as a database's address or an archive's name.
  label text not null,
  is_dry_run boolean not null,
  status text not null check (status in ('pending', 'running', 'succeeded', 'failed')),
  -- What the source needs to run, passwords too. Erased when the run ends.
  sealed_input text,
  progress jsonb,
  report jsonb,
  error text,
  created_at timestamptz not null,
  finished_at timestamptz
);

-- What a run left out or changed.
create table import_notes (
  id integer generated always as identity primary key,
  run_id integer not null references import_runs on delete cascade,
  kind text not null,
  item text not null,
  outcome text not null check (outcome in ('left_out', 'changed')),
  reason text not null
);
create index on import_notes (run_id, id);
