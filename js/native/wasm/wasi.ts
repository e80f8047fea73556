// The system calls of WASI preview 1 that the core makes, on top of node:fs. Any other fails with ENOSYS.
//
// node:wasi won't do: each of its threads has descriptors of its own, where the core passes files between threads.
// It also can't make a private file, and it warns that it is experimental.
import { randomFillSync } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';

/** What all threads of one instance have in common, besides the memory. */
export interface System {
  /** As `NAME=value`. */
  environment: string[];
  /** The offset of each open file, since Node has no `lseek`. */
  offsets: BigInt64Array;
}

const MAX_FILES = 1 << 20;
/** The descriptor of the one folder that the module starts with. Ours follow it. */
const ROOT = 3;
const APPENDS = -1n;
const RIGHT_TO_READ = 1n << 1n;
const RIGHT_TO_WRITE = 1n << 6n;

// oxfmt-ignore
const ERRNO: Record<string, number> = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINTR: 27, EINVAL: 28, EIO: 29,
  EISDIR: 31, ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENFILE: 41, ENOENT: 44, ENOMEM: 48, ENOSPC: 51, ENOSYS: 52,
  ENOTDIR: 54, ENOTEMPTY: 55, ENOTSUP: 58, EPERM: 63, EROFS: 69, EXDEV: 75, ERR_ACCESS_DENIED: 2,
  ERR_INVALID_ARG_VALUE: 28,
};

export function newSystem(environment: string[]): System {
  return { environment, offsets: new BigInt64Array(new SharedArrayBuffer(MAX_FILES * 8)) };
}

function fail(code: string): never {
  throw Object.assign(new Error(code), { code });
}

function fileType(file: fs.Dirent | fs.BigIntStats): number {
  return file.isFile() ? 4 : file.isDirectory() ? 3 : file.isSymbolicLink() ? 7 : 0;
}

/** `heap` gives the module's memory, at least up to `end`. */
export function wasiImports({ environment, offsets }: System, heap: (end: number) => Buffer): object {
  const bytes = (at: number, length: number): Buffer => heap(at + length).subarray(at, at + length);
  const u32 = (at: number): number => heap(at + 4).readUInt32LE(at);
  const setU32 = (at: number, value: number): void => void heap(at + 4).writeUInt32LE(value, at);
  const setU64 = (at: number, value: bigint): void =>
    void heap(at + 8).writeBigUInt64LE(BigInt.asUintN(64, value), at);

  /** Node can't open a folder on every platform, so a folder is only a path, known to the thread that opened it. */
  const folders = new Map<number, { path: string; entries?: fs.Dirent[] }>();
  // On Windows the path that follows the root begins with a drive.
  folders.set(ROOT, { path: process.platform === 'win32' ? '' : '/' });
  let lastFolder = MAX_FILES;
  const folder = (fd: number) => folders.get(fd) ?? fail('EBADF');
  const file = (fd: number): number => (fd < ROOT ? fd : folders.has(fd) ? fail('EISDIR') : fd - ROOT - 1);
  const pathAt = (fd: number, at: number, length: number): string => {
    const [parent, name] = [folder(fd).path, bytes(at, length).toString()];
    return fd === ROOT ? parent + name : join(parent, name);
  };

  /** Reads or writes the first buffer that has any room, which is all that the caller may count on. */
  const transfer =
    (move: (fd: number, data: Buffer, start: number, length: number, at: number | null) => number) =>
    (fd: number, list: number, count: number, offset: bigint | undefined, moved: number): void => {
      while (count-- > 1 && u32(list + 4) === 0) list += 8;
      const data = bytes(u32(list), u32(list + 4));
      const isStream = fd < ROOT || (move === fs.writeSync && offsets[fd]! < 0n);
      const length = move(file(fd), data, 0, data.length, isStream ? null : Number(offset ?? position(fd)));
      if (offset === undefined && !isStream) seek(fd, position(fd) + BigInt(length));
      setU32(moved, length);
    };
  const [read, write] = [transfer(fs.readSync), transfer(fs.writeSync)];
  // The bits of the offset are inverted for a file that is open for appending.
  const position = (fd: number): bigint => (offsets[fd]! < 0n ? ~offsets[fd]! : offsets[fd]!);
  const seek = (fd: number, to: bigint): void => void (offsets[fd] = offsets[fd]! < 0n ? ~to : to);

  const stat = (fd: number): fs.BigIntStats =>
    folders.has(fd)
      ? fs.statSync(folder(fd).path, { bigint: true })
      : fs.fstatSync(file(fd), { bigint: true });
  const setStat = (at: number, found: fs.BigIntStats): void => {
    const { dev, ino, nlink, size, atimeNs, mtimeNs, ctimeNs } = found;
    const fields = [dev, ino, BigInt(fileType(found)), nlink, size, atimeNs, mtimeNs, ctimeNs];
    fields.forEach((value, index) => setU64(at + index * 8, value));
  };

  const variables = environment.map((variable) => Buffer.from(`${variable}\0`));
  const now = (clock: number): bigint => (clock ? process.hrtime.bigint() : BigInt(Date.now()) * 1_000_000n);

  const calls: Record<string, (...args: never[]) => void> = {
    environ_sizes_get(count: number, size: number) {
      setU32(count, variables.length);
      setU32(size, Buffer.concat(variables).length);
    },
    environ_get(pointers: number, at: number) {
      for (const [index, variable] of variables.entries()) {
        setU32(pointers + index * 4, at);
        at += variable.copy(bytes(at, variable.length));
      }
    },
    clock_time_get: (clock: number, _precision: bigint, time: number) => setU64(time, now(clock)),
    random_get: (at: number, length: number) => void randomFillSync(bytes(at, length)),
    sched_yield() {},
    proc_exit(code: number) {
      throw new WebAssembly.RuntimeError(`The core exited with code ${code}`);
    },

    fd_prestat_get: (fd: number, at: number) => setU64(at, fd === ROOT ? 1n << 32n : fail('EBADF')),
    fd_prestat_dir_name: (_fd: number, at: number) => void bytes(at, 1).write('/'),
    fd_fdstat_get(fd: number, at: number) {
      // The type and no flags, then every right.
      bytes(at, 24).fill(0, 0, 8).fill(0xff, 8)[0] = folders.has(fd) ? 3 : 4;
    },
    fd_filestat_get: (fd: number, at: number) => setStat(at, stat(fd)),
    fd_filestat_set_size: (fd: number, size: bigint) => fs.ftruncateSync(file(fd), Number(size)),
    fd_read: (fd: number, list: number, count: number, moved: number) =>
      read(fd, list, count, undefined, moved),
    fd_write: (fd: number, list: number, count: number, moved: number) =>
      write(fd, list, count, undefined, moved),
    fd_pread: read,
    fd_seek(fd: number, offset: bigint, whence: number, result: number) {
      const to = offset + (whence === 0 ? 0n : whence === 1 ? position(fd) : stat(fd).size);
      seek(fd, to < 0n ? fail('EINVAL') : to);
      setU64(result, to);
    },
    fd_close: (fd: number) => void (folders.delete(fd) || fs.closeSync(file(fd))),
    fd_readdir(fd: number, at: number, room: number, cookie: bigint, used: number) {
      const entries = (folder(fd).entries ??= fs.readdirSync(folder(fd).path, { withFileTypes: true }));
      let length = 0;
      for (let index = Number(cookie); index < entries.length && length < room; index++) {
        const entry = entries[index]!;
        const record = Buffer.alloc(24 + Buffer.byteLength(entry.name));
        record.writeUInt32LE(index + 1, 0);
        // An inode of 0 would make the C library look each entry up.
        record.writeUInt32LE(1, 8);
        record.writeUInt32LE(record.write(entry.name, 24), 16);
        record[20] = fileType(entry);
        length += record.copy(bytes(at + length, room - length));
      }
      setU32(used, length);
    },

    // oxfmt-ignore
    path_open(fd: number, follows: number, at: number, length: number, how: number, rights: bigint,
      _inherited: bigint, mode: number, result: number) {
      const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_NOFOLLOW } = fs.constants;
      const path = pathAt(fd, at, length);
      if (how & 2) {
        if (!(follows ? fs.statSync(path) : fs.lstatSync(path)).isDirectory()) fail('ENOTDIR');
        folders.set(++lastFolder, { path });
        return setU32(result, lastFolder);
      }
      const access = rights & RIGHT_TO_WRITE ? (rights & RIGHT_TO_READ ? O_RDWR : O_WRONLY) : O_RDONLY;
      const flags = (how & 1 && O_CREAT) | (how & 4 && O_EXCL) | (how & 8 && O_TRUNC) | (mode & 1 && O_APPEND);
      // WASI has no permissions, and all that the core writes is private.
      const opened = fs.openSync(path, access | flags | (follows ? 0 : O_NOFOLLOW), 0o600) + ROOT + 1;
      offsets[opened] = mode & 1 ? APPENDS : 0n;
      setU32(result, opened);
    },
    path_filestat_get(fd: number, follows: number, at: number, length: number, result: number) {
      setStat(result, (follows ? fs.statSync : fs.lstatSync)(pathAt(fd, at, length), { bigint: true }));
    },
    path_create_directory(...at: Path) {
      const path = pathAt(...at);
      // The core takes all of `C:\a\b` for one name, so it can't make the parents.
      if (process.platform === 'win32' && !path.includes('/'))
        fs.mkdirSync(join(path, '..'), { recursive: true });
      fs.mkdirSync(path, 0o700);
    },
    path_remove_directory: (...path: Path) => fs.rmdirSync(pathAt(...path)),
    path_unlink_file: (...path: Path) => fs.unlinkSync(pathAt(...path)),
    path_rename: (fd: number, at: number, length: number, ...to: Path) =>
      fs.renameSync(pathAt(fd, at, length), pathAt(...to)),
    path_readlink(fd: number, at: number, length: number, target: number, room: number, used: number) {
      setU32(used, fs.readlinkSync(pathAt(fd, at, length), 'buffer').copy(bytes(target, room)));
    },
  };

  const withErrno =
    (call: (...args: never[]) => void = () => fail('ENOSYS')) =>
    (...args: never[]): number => {
      try {
        call(...args);
        return 0;
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === undefined) throw error;
        return ERRNO[code] ?? ERRNO.EIO!;
      }
    };
  return new Proxy({}, { get: (_, name: string) => withErrno(calls[name]) });
}

type Path = [folder: number, at: number, length: number];
