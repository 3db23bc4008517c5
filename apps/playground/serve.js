import { DIST, serveFolder } from "./bundle.js";

try {
  const { url } = await serveFolder(DIST, process.env.PORT ? Number(process.env.PORT) : undefined);
  console.log(`The playground is at ${url} until you press Ctrl-C.`);
} catch (thrown) {
  console.error(`The playground could not be served: ${thrown.message}`);
  process.exit(1);
}
