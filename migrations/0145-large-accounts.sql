-- Most accounts have one of each, so the planner would join them by comparing every pair, which takes an agency
-- with thousands whole seconds. Told to expect 50 for an account, it looks each one up.
alter table services alter client_id set (n_distinct = -0.02);
alter table sites alter client_id set (n_distinct = -0.02);
alter table orders alter client_id set (n_distinct = -0.02);
alter table domains alter client_id set (n_distinct = -0.02);
alter table dns_zones alter client_id set (n_distinct = -0.02);
