import { once } from 'node:events';
import type { ListenOptions, Server, Socket } from 'node:net';

/** Starts a server, and gives the function that stops it and cuts its connections. */
export async function listen(server: Server, where: ListenOptions): Promise<() => void> {
  const connections = new Set<Socket>();
  server.on('connection', (socket) => {
    connections.add(socket);
    socket.on('close', () => connections.delete(socket));
  });
  // A job must not be able to use up Banto's file descriptors.
  server.maxConnections = 128;
  await once(server.listen(where), 'listening');
  // Failing to accept one connection is the caller's trouble, and must not end Banto.
  server.on('error', () => {});
  return () => {
    server.close();
    for (const socket of connections) socket.destroy();
  };
}
