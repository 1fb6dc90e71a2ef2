/* All that POSIX does not provide. No other file asks which system it is compiled for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many processors this process may run on; at least one. */
uint32_t system_processors(void);

/* The bytes of memory that this process can have: the least of the machine's memory, the limits on
 * its address space and data, and those of the control groups that it is in. */
uint64_t system_memory_limit(void);

/* The control groups' share of that, or UINT64_MAX, from /proc and /sys under the folder `root`. */
uint64_t system_group_memory_limit(const char *root);

/* Writes the running program's absolute path, free of links, to PATH_MAX bytes at `path`. */
bool system_program_path(char *path);

bool system_random_seed(uint64_t *seed);

/* Waits for a file's lock, which lasts until this descriptor is closed. A lock of POSIX would end
 * with any descriptor of the file. */
void system_lock_file(int descriptor);

/* The columns of a terminal, or 0 if the descriptor is none or does not know. */
uint32_t system_terminal_width(int descriptor);

/* Zeroed memory for munmap to free, which costs nothing until it is touched; NULL on failure. */
void *system_map_zeros(size_t size);

/* The rest are hints. They only save time, and do nothing on a system that lacks them. */

/* Asks for huge pages behind memory from system_map_zeros, or behind a mapped file. */
void system_prefer_huge_pages(const void *pages, size_t size);

/* Maps any range of a mapped file now, which is cheaper than a fault for every few pages. */
void system_map_ahead(const void *bytes, size_t size);

/* Lets go of the pages of a mapped file, which come back if they are read again. Any other memory
 * might lose its contents. */
void system_release_pages(const void *bytes, size_t size);

/* Starts writing a range of a file to disk, and does not wait. */
void system_start_writeback(int descriptor, uint64_t offset, size_t size);

/* Lets a pipe hold `size` bytes. Other kinds of file ignore it. */
void system_grow_pipe(int descriptor, int size);
