CREATE TABLE orders (
  id        bigint PRIMARY KEY,
  customer  varchar(40) NOT NULL,
  total     numeric(12, 2) NOT NULL,
  status    text NOT NULL DEFAULT 'new',
  tags      text[],
  placed_at timestamptz NOT NULL
);
COMMENT ON COLUMN orders.total IS 'In the customer''s currency';
