// What the DEF and the VOXELDEF that a build writes have in common.

/** A script of these lines below a heading, with DOS's line ends, which every port and Notepad take. */
export function scriptBytes(lines: readonly string[]): Uint8Array {
  const heading = '// Written by voxtool build. Change the project file, and not this one.';
  return new TextEncoder().encode([heading, '', ...lines, ''].join('\r\n'));
}

/** A scale for a script. GZDoom refuses one without a decimal point. */
export function decimal(value: number): string {
  return value.toFixed(6).replace(/(?<=\.\d+?)0+$/, '');
}
