-- `language` and `time_zone` are the user's choices. Without one, the browser decides.
alter table users
  add column language text,
  add column browser_language text,
  add column time_zone text;

alter table invoices add column language text not null default 'en';

alter table mail_templates
  add column language text not null default 'en',
  drop constraint mail_templates_pkey,
  add primary key (brand_id, language, name);
