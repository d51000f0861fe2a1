const LONGEST_LABEL = 44;
const ruler = document.createElement('canvas').getContext('2d');
if (ruler) ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;

export const widthOf = (text: string): number => ruler?.measureText(text).width ?? 8 * text.length;

export const shorten = (label: string): string =>
  label.length <= LONGEST_LABEL ? label : `${label.slice(0, 18)}…${label.slice(-25)}`;
