// Prints results as Markdown tables.

export const seconds = (value) => `${value.toFixed(value < 1 ? 3 : 2)} s`;

export const megabytes = (value) => (value ? `${Math.round(value)} MB` : 'not measured');

/** A figure beside its goal, such as "0.21 (at most 0.25)". One that misses shows enough digits to tell why. */
export const against = (value, goal, unit = '') =>
  `${value.toFixed(value > goal ? 3 : 2)}${unit} (${value <= goal ? 'at most' : 'MISSES'} ${goal}${unit})`;

/** Prints a table's head, and returns a function that prints a row, so that results show as they come. */
export function table(title, columns) {
  const row = (cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  row(columns);
  row(columns.map(() => '---'));
  return row;
}
