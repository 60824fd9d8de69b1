"""The SAT back ends, in a child process, and a table loaded into one."""
