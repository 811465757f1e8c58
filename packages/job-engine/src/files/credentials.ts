// A model that has been misled, or has only guessed, can name any path, and what a tool reads goes to a provider.
import { readHead } from "./read-head.ts";

/** Everything below these is a credential. */
const FOLDERS = [
  String.raw`\.(ssh|aws|azure|gnupg|kube|password-store)`,
  String.raw`(\.config|AppData/Roaming)/(gcloud|gh)`,
  "Library/Keychains",
  "run/secrets",
];

const FILES = [
  String.raw`[^/]*\.env|\.env\.[^/]+|\.envrc|\.dev\.vars`,
  String.raw`id_(rsa|dsa|ecdsa|ed25519)(_sk)?|[^/]+\.(pem|p8|p12|pfx|ppk|jks|keystore|kdbx)`,
  String.raw`[._]netrc|\.(npmrc|pypirc|pgpass|git-credentials|vault-token)|\.docker/config\.json|etc/shadow`,
  String.raw`\.?credentials\.(json|toml)|client_secret[^/]*\.json|huggingface/token`,
  // People export their keys in a shell's start-up files, and type them into its history.
  String.raw`\.(bashrc|bash_profile|profile|zshrc|zshenv|zprofile|[a-z]+_history)`,
  // The hosts keep their own keys, and those of their servers, in these.
  String.raw`claude_desktop_config\.json|\.claude\.json|\.?mcp\.json|opencode\.jsonc?`,
  String.raw`\.(claude|codex|gemini)/(settings[^/]*\.json|config\.toml|auth\.json|oauth_creds\.json)`,
];

const CREDENTIAL_PATH = new RegExp(`/((${FOLDERS.join("|")})(/|$)|(${FILES.join("|")})$)`, "i");
/** A PEM or PuTTY key, or the JSON of a service account. */
const PRIVATE_KEY = /(^\s*|"private_key":\s*")-----BEGIN [A-Z ]*PRIVATE KEY|^PuTTY-User-Key-File/;
const HEAD_BYTES = 1_024;

export function isCredentialPath(absolute: string): boolean {
  return CREDENTIAL_PATH.test(absolute.replaceAll("\\", "/"));
}

/** Finds a key under any name. The extension `.key` alone would also match Keynote's presentations. */
export async function isPrivateKey(path: string): Promise<boolean> {
  return PRIVATE_KEY.test((await readHead(path, HEAD_BYTES)).head.toString("latin1"));
}
