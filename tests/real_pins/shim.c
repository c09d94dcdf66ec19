/* Lies between a program and the C library (LD_PRELOAD), and hands its calls on gpiochips and spidevs to
   kernel.py, which listens on PI_ROOT/kernel. Those devices' files and the device tree are under PI_ROOT.

   Each call is a connection. One that opens a device or claims a line stays open as the new descriptor. */

#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#undef _TIME_BITS
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <linux/spi/spidev.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define BEGINS(path, start) (!strncmp(path, start, strlen(start)))
#define IS_DEVICE(path) (BEGINS(path, "/dev/gpiochip") || BEGINS(path, "/dev/spidev"))
#define MOVED(path) moved(path, (char[PATH_MAX]){0})
#define LAST(type, after) ({ va_list rest; va_start(rest, after); type it = va_arg(rest, type); va_end(rest); it; })

static const char *moved(const char *path, char *room) {
    if (!IS_DEVICE(path) && strcmp(path, "/dev") && !BEGINS(path, "/proc/device-tree/system") &&
        !BEGINS(path, "/sys/firmware/devicetree"))
        return path;
    snprintf(room, PATH_MAX, "%s%s", getenv("PI_ROOT"), path);
    return room;
}

static uint64_t inode(int file) {
    struct stat about;
    return fstat(file, &about) ? 0 : about.st_ino;
}

/* Gives the connection, or -1 and errno. The request 0 opens the path in `sent`. */
static int call(int file, uint64_t request, const void *sent, void *answer, size_t size) {
    struct sockaddr_un address = {AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/kernel", getenv("PI_ROOT"));
    int line = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0), error = EIO;
    uint64_t head[] = {inode(line), inode(file), request};
    struct iovec out[] = {{head, sizeof head}, {(void *)sent, size}};
    struct iovec in[] = {{&error, sizeof error}, {answer, answer ? size : 0}};
    if (!connect(line, (struct sockaddr *)&address, sizeof address) &&
        sendmsg(line, &(struct msghdr){.msg_iov = out, .msg_iovlen = 2}, MSG_NOSIGNAL) > 0)
        while (recvmsg(line, &(struct msghdr){.msg_iov = in, .msg_iovlen = 2}, 0) < 0 && errno == EINTR) {}
    if (!error) return line;
    close(line);
    errno = error;
    return -1;
}

int ioctl(int file, unsigned long request, ...) {
    void *data = LAST(void *, request);
    if (_IOC_TYPE(request) != _IOC_TYPE(GPIO_GET_CHIPINFO_IOCTL) && _IOC_TYPE(request) != SPI_IOC_MAGIC)
        return REAL(ioctl)(file, request, data);
    struct spi_ioc_transfer *spi = request == SPI_IOC_MESSAGE(1) ? data : NULL;
    int line = spi ? call(file, request, (void *)(uintptr_t)spi->tx_buf, (void *)(uintptr_t)spi->rx_buf, spi->len)
                   : call(file, request, data, data, _IOC_SIZE(request));
    if (line < 0) return -1;
    if (request == GPIO_V2_GET_LINE_IOCTL) ((struct gpio_v2_line_request *)data)->fd = line;
    else close(line);
    return spi ? (int)spi->len : 0;
}

#define OPEN(name)                                                              \
    int name(const char *path, int flags, ...) {                                \
        if (IS_DEVICE(path)) return call(-1, 0, path, NULL, strlen(path));      \
        return REAL(name)(MOVED(path), flags, LAST(int, flags));                \
    }
OPEN(open)
OPEN(open64)

int stat64(const char *path, struct stat64 *about) { return REAL(stat64)(MOVED(path), about); }
int access(const char *path, int mode) { return REAL(access)(MOVED(path), mode); }
DIR *opendir(const char *path) { return REAL(opendir)(MOVED(path)); }
