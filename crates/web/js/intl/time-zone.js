// https://tc39.es/ecma402/#sec-use-of-iana-time-zone-database
const { remembered } = require('./options.js');

/** @typedef {{ id: string, offsetAt(time: number): number }} Zone The offset is in seconds. */

/**
 * Chromium reports the names that these zones had when CLDR first recorded them.
 * @type {Record<string, string>}
 */
const LEGACY_NAMES = {
  'Africa/Asmara': 'Africa/Asmera',
  'America/Argentina/Buenos_Aires': 'America/Buenos_Aires',
  'America/Argentina/Catamarca': 'America/Catamarca',
  'America/Argentina/Cordoba': 'America/Cordoba',
  'America/Argentina/Jujuy': 'America/Jujuy',
  'America/Argentina/Mendoza': 'America/Mendoza',
  'America/Atikokan': 'America/Coral_Harbour',
  'America/Indiana/Indianapolis': 'America/Indianapolis',
  'America/Kentucky/Louisville': 'America/Louisville',
  'America/Nuuk': 'America/Godthab',
  'Asia/Ho_Chi_Minh': 'Asia/Saigon',
  'Asia/Kathmandu': 'Asia/Katmandu',
  'Asia/Kolkata': 'Asia/Calcutta',
  'Asia/Yangon': 'Asia/Rangoon',
  'Atlantic/Faroe': 'Atlantic/Faeroe',
  'Etc/GMT': 'UTC',
  'Etc/UTC': 'UTC',
  'Europe/Kyiv': 'Europe/Kiev',
  'Pacific/Chuuk': 'Pacific/Truk',
  'Pacific/Kanton': 'Pacific/Enderbury',
  'Pacific/Pohnpei': 'Pacific/Ponape',
};

/** @param {string} id */
const legacyName = (id) => LEGACY_NAMES[id] ?? id;

/** @type {(name: string) => Zone} */
const zoneNamed = remembered((name) => {
  const [, sign, hours, minutes = '00'] = /^([+-])([01]\d|2[0-3])(?::?([0-5]\d))?$/.exec(name) ?? [];
  if (sign) {
    const offset = Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
    return { id: `${offset === 0 ? '+' : sign}${hours}:${minutes}`, offsetAt: () => offset };
  }
  const id = native.intlZone(name);
  if (id === null) throw new RangeError(`Invalid time zone specified: ${name}`);
  return { id: legacyName(id), offsetAt: (time) => native.intlZoneOffset(id, Math.floor(time / 1000)) ?? 0 };
});

/**
 * @param {string} locale
 * @param {Zone} zone
 * @param {string} style A value of the `timeZoneName` option.
 * @param {number} time
 */
const zoneText = (locale, zone, style, time) =>
  native.intlZoneName(locale, zone.id, style, Math.floor(time / 1000), zone.offsetAt(time));

module.exports = { legacyName, zoneNamed, zoneText };
