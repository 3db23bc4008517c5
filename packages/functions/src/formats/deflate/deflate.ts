// DEFLATE (RFC 1951) leaves a compressor many choices. This one makes those of Terraform's `base64gzip`, so that its
// bytes are the same: other bytes would show as a change to `user_data`, and replace servers.
import { BitWriter, writeBlock, writeStoredBlock } from "./blocks.ts";
import { findBlocks } from "./matching.ts";

export function deflate(data: Uint8Array): Uint8Array {
  const writer = new BitWriter();
  for (const block of findBlocks(data)) writeBlock(writer, block);
  // Terraform flushes the stream and then closes it, and each adds an empty block.
  writeStoredBlock(writer, new Uint8Array(), false);
  writeStoredBlock(writer, new Uint8Array(), true);
  return writer.finish();
}
