/* Lies between a program and the C library (LD_PRELOAD), and stands in for the disk under SHIM_ROOT.

   It appends each change there, and all that the program sends to a socket, to the file SHIM_LOG.
   While the file SHIM_FAULT exists, its first letter names a fault:
   r  the disk is read-only      s  every sync hangs      n  no sync is carried out */

#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#undef _TIME_BITS
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

/* Held from a change until it is noted, so that the log has the order of the disk. */
static pthread_mutex_t order = PTHREAD_MUTEX_INITIALIZER;
static int log_file = -1;

__attribute__((constructor)) static void begin(void) {
    if (getenv("SHIM_LOG"))
        log_file = REAL(open64)(getenv("SHIM_LOG"), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
}

static void note(char kind, uint64_t inode, uint64_t offset, const void *data, size_t size) {
    uint64_t head[] = {kind, inode, offset, size};
    struct iovec parts[] = {{head, sizeof head}, {(void *)data, size}};
    if (log_file >= 0 && writev(log_file, parts, 2) < 0) abort();
}

static void note_names(char kind, const char *path, const char *other) {
    char names[2 * PATH_MAX];
    struct stat64 found = {0};
    stat64(path, &found);
    note(kind, found.st_ino, 0, names, snprintf(names, sizeof names, "%s\n%s", path, other));
}

static char fault(void) {
    char letter = 0;
    int file = REAL(open64)(getenv("SHIM_FAULT"), O_RDONLY);
    if (file < 0) return 0;
    if (read(file, &letter, 1) < 1) letter = 0;
    close(file);
    return letter;
}

static int watched(const char *path) {
    return !strncmp(path, getenv("SHIM_ROOT"), strlen(getenv("SHIM_ROOT")));
}

/* 0 for a file that is not watched, or has no name by which to find it again. */
static uint64_t inode_of(int file) {
    char name[40], path[PATH_MAX] = "";
    struct stat64 found;
    snprintf(name, sizeof name, "/proc/self/fd/%d", file);
    if (readlink(name, path, sizeof path - 1) < 0 || !watched(path) || fstat64(file, &found)) return 0;
    return found.st_nlink ? found.st_ino : 0;
}

#define CHANGE(is_watched, call, noting)          \
    if (!(is_watched)) return call;               \
    if (fault() == 'r') return errno = EROFS, -1; \
    pthread_mutex_lock(&order);                   \
    ssize_t result = call;                        \
    int error = errno;                            \
    if (result >= 0) noting;                      \
    pthread_mutex_unlock(&order);                 \
    return errno = error, result;

static int open_file(const char *path, int flags, mode_t mode) {
    int writes = watched(path) && (flags & O_ACCMODE) != O_RDONLY;
    char kind = !writes ? 0 : access(path, F_OK) ? 'C' : flags & O_TRUNC ? 'T' : 0;
    CHANGE(writes, REAL(open64)(path, flags, mode), if (kind) note_names(kind, path, ""))
}

int open64(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    mode_t mode = va_arg(more, mode_t);
    va_end(more);
    return open_file(path, flags, mode);
}

ssize_t write(int file, const void *data, size_t size) {
    uint64_t inode = inode_of(file);
    CHANGE(inode, REAL(write)(file, data, size), note('W', inode, lseek64(file, 0, SEEK_CUR) - result, data, result))
}

ssize_t pwrite64(int file, const void *data, size_t size, off64_t offset) {
    uint64_t inode = inode_of(file);
    CHANGE(inode, REAL(pwrite64)(file, data, size, offset), note('W', inode, offset, data, result))
}

int ftruncate64(int file, off64_t size) {
    uint64_t inode = inode_of(file);
    CHANGE(inode, REAL(ftruncate64)(file, size), note('T', inode, size, "", 0))
}

int mkdir(const char *path, mode_t mode) { CHANGE(watched(path), REAL(mkdir)(path, mode), note_names('M', path, "")) }
int unlink(const char *path) { CHANGE(watched(path), REAL(unlink)(path), note_names('U', path, "")) }
int link(const char *old, const char *new) { CHANGE(watched(new), REAL(link)(old, new), note_names('L', new, old)) }
int rename(const char *old, const char *new) { CHANGE(watched(new), REAL(rename)(old, new), note_names('R', new, old)) }

int fsync(int file) {
    uint64_t inode = inode_of(file);
    while (inode && fault() == 's') usleep(10000);
    if (fault() == 'n') return 0;
    CHANGE(inode, REAL(fsync)(file), note('S', inode, 0, "", 0))
}

/* Noted before it leaves, and with no lock: a reply that overtakes its sync must show. */
ssize_t send(int file, const void *data, size_t size, int flags) {
    note('N', 0, 0, data, size);
    return REAL(send)(file, data, size, flags);
}

/* The same calls, by the names that other builds of Python and SQLite use. */
int fdatasync(int file) { return fsync(file); }
int open(const char *path, int flags, ...) __attribute__((alias("open64")));
int ftruncate(int file, off_t size) { return ftruncate64(file, size); }
ssize_t pwrite(int file, const void *data, size_t size, off_t offset) { return pwrite64(file, data, size, offset); }
