#!/usr/bin/env node
// Serves the built site on loopback: on PORT, or on 4173, or if that is taken, on any free port.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const HOST = "127.0.0.1";
const server = createServer(
  sirv(fileURLToPath(new URL("../../dist", import.meta.url)), { dev: true }),
);

server.on("listening", () => {
  console.log(`crowdphase is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
});
server.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EADDRINUSE" && !process.env.PORT) return void server.listen(0, HOST);
  console.error(`crowdphase: ${error.message}`);
  process.exit(1);
});
server.listen(Number(process.env.PORT ?? 4173), HOST);
