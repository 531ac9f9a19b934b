export function roundCents(amount) {
  return Math.round(amount);
}

export function formatCents(cents) {
  return (cents / 100).toFixed(2);
}
