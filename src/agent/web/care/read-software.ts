import { z } from 'zod'
import { Refusal } from '#platform/ports/refusal.ts'
import { installedSchema } from '#platform/ports/web-host-care.ts'
import { streamCommand } from '../../system/run-command.ts'
import type { Site } from '../host-context.ts'
import { readLimited } from './read-limited.ts'

const MOST_INSTALLED = 1000

/** Reads headers as WordPress does, from a file's first 8 KB. */
const READ_HEADERS = String.raw`
chdir($argv[1]) || exit('[]');
function headers($file) {
  $text = is_file($file) ? (string) file_get_contents($file, false, null, 0, 8192) : '';
  return function ($name) use ($text) {
    if (!preg_match('/^(?:[ \t]*<\?php)?[ \t\/*#@]*' . $name . ':(.*)$/mi', strtr($text, "\r", "\n"), $match)) return '';
    return trim(preg_replace('/[\x00-\x1f]|\s*(?:\*\/|\?>).*/', '', $match[1]));
  };
}
$found = [];
$add = function ($kind, $slug, $file, $name, $version, $uri) use (&$found) {
  if ($name === '' || isset($found["$kind $slug"])) return;
  $found["$kind $slug"] = ['name' => substr($name, 0, 200), 'version' => substr($version, 0, 40)] + compact('kind', 'slug', 'file', 'uri');
};
if (preg_match('/^\$wp_version = \'([\w.-]+)\'/m', (string) file_get_contents('wp-includes/version.php'), $match))
  $add('core', 'wordpress', '', 'WordPress', $match[1], '');
foreach (array_merge(glob('wp-content/plugins/*.php') ?: [], glob('wp-content/plugins/*/*.php') ?: []) as $path) {
  [$read, $file] = [headers($path), substr($path, strlen('wp-content/plugins/'))];
  $add('plugin', explode('/', $file)[0], $file, $read('Plugin Name'), $read('Version'), $read('Update URI'));
}
foreach (glob('wp-content/themes/*/style.css') ?: [] as $path) {
  [$read, $slug] = [headers($path), basename(dirname($path))];
  $add('theme', $slug, $slug, $read('Theme Name'), $read('Version'), $read('Update URI'));
}
echo json_encode(array_values($found), JSON_INVALID_UTF8_SUBSTITUTE);`

const entrySchema = installedSchema.extend({
  /** What the update source knows it by. */
  file: z.string(),
  /** Its `Update URI` header. */
  uri: z.string(),
})
export type Installed = z.infer<typeof entrySchema>

/** What is in a folder that is laid out as WordPress is. */
export async function readSoftware(site: Site, folder: string): Promise<Installed[]> {
  const command = [`php${site.state.php.version}`, '-d', 'error_reporting=0', '-r', READ_HEADERS, folder]
  const output = await readLimited(streamCommand(command, { as: site.account }), 4, 'The list of plugins')
  const entries = z.array(z.unknown()).parse(JSON.parse(output))
  if (entries.length > MOST_INSTALLED)
    throw new Refusal('too_large', `The site has more than ${MOST_INSTALLED} plugins and themes.`)
  return entries.flatMap((entry) => entrySchema.safeParse(entry).data ?? [])
}
