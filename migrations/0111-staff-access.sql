-- Only the demo sets it, for its published login.
alter table users add two_factor_waived boolean not null default false;

alter table sessions add impersonated_client_id integer references clients, add impersonation_ends_at timestamptz;

-- Nobody is staff before they accept, so signing up under an invited address gains nothing.
create table staff_invitations (
  id integer generated always as identity primary key,
  email text not null unique,
  roles text[] not null,
  code_hash text not null unique,
  invited_by integer not null references users,
  expires_at timestamptz not null
);
alter table staff_invitations enable row level security;

create index on audit_log (user_id, id) where user_id is not null;
