alter table brands add tracking jsonb not null
  default '{"tag_manager_id": null, "cookie_without_consent": false, "sales_chat_url": null, "sales_phone": null}';
