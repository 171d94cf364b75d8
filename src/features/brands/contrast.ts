function luminance(color: string): number {
  return [0.2126, 0.7152, 0.0722].reduce((total, weight, index) => {
    const part = parseInt(color.slice(1 + index * 2, 3 + index * 2), 16) / 255
    return total + weight * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
  }, 0)
}

/** WCAG 2's ratio between two colours written `#rrggbb`, from 1 to 21. */
export function contrast(one: string, other: string): number {
  const both = [luminance(one), luminance(other)]
  return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05)
}
