CREATE TABLE orders (id int PRIMARY KEY, customer text NOT NULL, total numeric(8, 2) NOT NULL);
INSERT INTO orders VALUES
  (1, 'Harbour Cafe', 640.50), (2, 'Mill School', 410.00), (3, 'Corner Deli', 1250.25),
  (4, 'Harbour Cafe', 702.00), (5, 'Mill School', 388.50), (6, 'Corner Deli', 820.00);
