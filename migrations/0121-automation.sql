-- A member of staff's token belongs to no account.
alter table api_tokens alter client_id drop not null, add foreign key (user_id) references users;

create table webhooks (
  id integer generated always as identity primary key,
  url text not null,
  events text[] not null,
  is_enabled boolean not null,
  sealed_secret text not null
);

-- The body is kept as text, since its very bytes are signed. It holds ids and amounts, and no personal data.
create table webhook_deliveries (
  id uuid primary key default gen_random_uuid(),
  webhook_id integer not null references webhooks on delete cascade,
  event text not null,
  body text not null,
  status text not null default 'pending' check (status in ('pending', 'succeeded', 'failed')),
  attempts integer not null default 0,
  outcome text,
  created_at timestamptz not null,
  tried_at timestamptz
);
create index on webhook_deliveries (webhook_id, created_at);
