/** What a profile allows. Every path is a real one. */
export type Rules = {
  hidden: string[];
  folders: { path: string; writable: boolean }[];
  sockets: string[];
  ports: number[];
  network: boolean;
};

// No keychain, Apple events, launch services or pasteboard: each would let a job act outside the sandbox.
const BASE = `(version 1)
(deny default)
(allow process-exec process-fork)
(allow process-info* signal mach-priv-task-port (target same-sandbox))
(allow sysctl-read ipc-posix-sem ipc-posix-shm user-preference-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.system.notification_center" "com.apple.system.logger" "com.apple.logd")
  (global-name "com.apple.bsd.dirhelper"))
(allow file-read*)
(allow file-write-data file-ioctl (literal "/dev/null" "/dev/zero" "/dev/dtracehelper") (subpath "/dev/fd"))
(allow system-socket (socket-domain AF_UNIX))`;

const INTERNET = `(allow system-socket)
(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip "*:*"))
(allow mach-lookup
  (global-name "com.apple.dnssd.service" "com.apple.trustd.agent" "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.SystemConfiguration.DNSConfiguration"))`;

/** A Seatbelt profile. Paths go in as `NAME=path` parameters, so that no character in one can be read as a rule. */
export function seatbeltProfile(rules: Rules): { profile: string; parameters: string[] } {
  const parameters: string[] = [];
  const parameter = (path: string) => `(param "P${parameters.push(`P${parameters.length}=${path}`) - 1}")`;
  // The last rule that matches wins, so inner folders come later.
  const places = [...rules.hidden.map((path) => ({ path, writable: undefined })), ...rules.folders]
    .toSorted((a, b) => a.path.length - b.path.length)
    .flatMap(({ path, writable }) => {
      const place = `(subpath ${parameter(path)})`;
      // Metadata stays readable, or no path through a hidden folder could be resolved.
      const read = `(${writable === undefined ? 'deny' : 'allow'} file-read-data file-read-xattr ${place})`;
      return [read, `(${writable ? 'allow' : 'deny'} file-write* ${place})`];
    });
  const lines = [
    BASE,
    ...places,
    ...rules.sockets.map((path) => `(allow network-outbound (remote unix-socket (literal ${parameter(path)})))`),
    ...rules.ports.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
    ...(rules.network ? [INTERNET] : []),
  ];
  return { profile: lines.join('\n'), parameters };
}
