export interface FileInfo {
  bytes: number;
  modifiedAt: number;
}

/** Where results and working copies live. Files are written on this machine first, then published whole. */
export interface FileStore {
  /** Holds snapshots of inputs, and replies that could not be fetched again. */
  readonly workFolder: string;
  join(folder: string, ...names: string[]): string;
  /** A path on this machine at which to write a file that will be published in `folder`. */
  stagingPath(folder: string, name: string): Promise<string>;
  /** Moves a staged file into place. Without `replace`, gives false and keeps both where the path is taken. */
  publish(staged: string, path: string, options?: { replace?: boolean }): Promise<boolean>;
  stat(path: string): Promise<FileInfo | undefined>;
  /** Where the file can be read on this machine. */
  localPath(path: string): Promise<string>;
  remove(path: string): Promise<void>;
}
