alter table users add staff_roles text[] not null default '{}'
  check (staff_roles <@ array['administrator', 'billing', 'support', 'operations']);
update users set staff_roles = '{administrator}' where is_staff;
alter table users add constraint staff_have_roles check (is_staff = (cardinality(staff_roles) > 0));
create index on users (id) where is_staff;
