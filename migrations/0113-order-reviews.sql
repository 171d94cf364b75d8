-- One for a purchase, whose orders share an invoice.
create table order_reviews (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  invoice_id integer not null unique references invoices,
  -- What the customer chose to pay with. It is charged on approval.
  method_id integer,
  status text not null check (status in ('pending', 'approved', 'rejected', 'cancelled')),
  reasons text[] not null,
  ip text,
  note text not null default '',
  decided_by integer references users,
  created_at timestamptz not null
);
create index on order_reviews (client_id);
call guard_by_client('order_reviews', 'select');
-- Why it was held, and what staff noted, stay out of the customer's reach and of their data export.
revoke select on order_reviews from porthole_tenant;
grant select (id, client_id, invoice_id, status, created_at) on order_reviews to porthole_tenant;
create index on orders (client_id, created_at);
