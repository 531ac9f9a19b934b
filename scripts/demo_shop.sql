-- A small bakery, made up for the demo.
CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price_cents INTEGER NOT NULL);
CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT NOT NULL, town TEXT);
CREATE TABLE sale (
  id INTEGER PRIMARY KEY,
  day TEXT NOT NULL,
  customer_id INTEGER REFERENCES customer (id),
  product_id INTEGER REFERENCES product (id),
  quantity INTEGER NOT NULL
);

INSERT INTO product (name, price_cents)
VALUES ('Rye loaf', 480), ('Croissant', 210), ('Plum tart', 1650), ('Seed roll', 95);

INSERT INTO customer (name, town)
VALUES ('Harbour Cafe', 'Saltby'), ('Mill School', 'Aldwick'), ('Corner Deli', 'Saltby'), ('Station Kiosk', 'Fenmoor');

WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120)
INSERT INTO sale (day, customer_id, product_id, quantity)
SELECT date('2026-01-01', '+' || (i * 3 / 4) || ' days'), 1 + i * i % 7 % 4, 1 + i * 5 % 11 % 4, 1 + i * 7 % 13 FROM n;
