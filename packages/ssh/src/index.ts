export { type SshOptions, sshRunner } from "./runner.ts";
