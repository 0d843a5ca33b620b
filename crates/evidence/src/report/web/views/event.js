// All that is known of one event, with the chain of its causes.
import { duration, facts, firstFew, h } from '../dom.js';
import { changeText, describe, eventLink, outcomeOf } from '../wording.js';

/** @import { Child } from '../dom.js' */
/** @import { Run } from '../run.js' */
/** @import { Navigation, Pair, RunEvent } from '../types.js' */

const MOST_CAUSES = 12;

/** @type {(title: string, text: string | undefined, isOpen?: boolean) => Child} */
const foldedText = (title, text, isOpen = true) =>
  text && h('details', { open: isOpen ? '' : null }, h('summary', {}, title), h('pre', {}, text));

/** @param {{ text?: string, comment?: string } | undefined} body */
function bodyText(body) {
  const comment = body?.comment ? `\n(${body.comment})` : '';
  return `${body?.text ?? ''}${comment}`.trim();
}

/** @type {(run: Run, request: RunEvent) => Child[]} */
function exchangeDetails(run, request) {
  const [exchange, response] = [run.exchangeOf(request), run.responseTo(request)];
  const headers = (/** @type {Pair[]} */ pairs = []) => pairs.map(({ name, value }) => `${name}: ${value}`).join('\n');
  return [
    facts([
      ['Answer', `${outcomeOf(response)}${response?.staged ? ', staged by the journey or by chaos' : ''}`],
      ['For', request.destination],
      ['Took', exchange && duration(exchange.time)],
    ]),
    foldedText('Request body', bodyText(exchange?.request.postData)),
    foldedText('Response body', bodyText(exchange?.response.content)),
    foldedText('Request headers', headers(exchange?.request.headers), false),
    foldedText('Response headers', headers(exchange?.response.headers), false),
  ];
}

/** @type {(run: Run, navigation: Navigation, event: RunEvent) => Child[]} */
export function eventDetails(run, navigation, event) {
  const { source, detail, tokens } = event;
  const causes = run.causesOf(event);
  if (causes.length > MOST_CAUSES) causes.splice(1, causes.length - MOST_CAUSES);
  const links = causes.map((cause) => h('li', {}, eventLink(run, navigation, cause)));
  return [
    h('h2', {}, describe(run, event)),
    causes.length > 0 && h('ol.chain', { 'aria-label': 'Causes' }, links),
    facts([
      ['When', `${duration(event.at_ms)} of page time, in step ${event.step}`],
      ['Where', source && `${source.file}:${source.line}:${source.column}`],
      ['Rule', event.rule],
      ['Tokens', tokens && `${tokens.input} in, ${tokens.output} out`],
    ]),
    source?.code && h('pre', {}, source.code),
    event.kind === 'mutation' && firstFew(event.changes, (change) => h('code', {}, changeText(change)), 50),
    ...(event.kind === 'request' ? exchangeDetails(run, event) : []),
    foldedText('Stack', event.stack),
    foldedText('Content', event.kind === 'download' ? event.text : undefined),
    foldedText('Detail', detail === undefined ? undefined : JSON.stringify(detail, null, 2)),
  ];
}
