import { maxHeaderSize, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { PROBLEM_TYPE, Problem } from './problem.ts';
import { KIB } from './route.ts';

const DETAILS: Record<string, string> = {
  HPE_HEADER_OVERFLOW: `The address and the headers are larger than ${maxHeaderSize / KIB} KiB.`,
  ERR_HTTP_REQUEST_TIMEOUT: 'The request took too long to arrive.',
};

/** For what Node cannot read as HTTP. Its own answer would have no body. */
export function refuseUnreadable({ code = '' }: NodeJS.ErrnoException, socket: Duplex): void {
  const underWay = (socket as { _httpMessage?: ServerResponse })._httpMessage;
  if (socket.writable && !underWay?.headersSent) {
    const { reply } = new Problem('MALFORMED', DETAILS[code] ?? 'The request is not valid HTTP.');
    const { status, content } = reply as { status: number; content: string };
    const head = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      'Connection: close',
      `Content-Type: ${PROBLEM_TYPE}`,
      `Content-Length: ${Buffer.byteLength(content)}`,
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${content}`);
  }
  socket.destroy();
}
