/* Preloaded into a measured process: every disk sync takes SYNC_MS longer, and its end is logged. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int slowly(long call, int file) {
    struct timespec now;
    usleep(SYNC_MS * 1000);
    clock_gettime(CLOCK_MONOTONIC, &now);
    int log = open(getenv("BENCH_LOG"), O_WRONLY | O_APPEND);
    dprintf(log, "sync %ld.%09ld\n", (long)now.tv_sec, (long)now.tv_nsec);
    close(log);
    return syscall(call, file);
}

int fsync(int file) { return slowly(SYS_fsync, file); }

int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
