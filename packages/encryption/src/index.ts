export { checkEncryption, type Encryption, type EncryptionOptions, openEncryption } from "./encryption.ts";
export { envelopeKind } from "./envelope.ts";
