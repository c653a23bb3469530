//! The commands of Redis 8.8 that Glasskey lacks. Calling one says so, since "unknown command" would teach a falsehood.

const NAMES: &str = "\
    acl arcount ardel ardelrange arget argetrange argrep arinfo arinsert arlastitems arlen armget armset arnext \
    arop arring arscan arseek arset asking bgrewriteaof bgsave bitcount bitfield bitfield_ro bitop bitpos cluster \
    command eval eval_ro evalsha evalsha_ro failover fcall fcall_ro function geoadd geodist geohash geopos \
    georadius georadius_ro georadiusbymember georadiusbymember_ro geosearch geosearchstore getbit hotkeys info \
    lastsave latency lolwut memory migrate module monitor pfadd pfcount pfdebug pfmerge pfselftest psubscribe psync \
    publish pubsub punsubscribe readonly readwrite replconf replicaof restore-asking role save script setbit \
    shutdown slaveof slowlog spublish ssubscribe subscribe sunsubscribe sync trimslots unsubscribe vadd vcard vdim \
    vemb vgetattr vinfo vismember vlinks vrandmember vrange vrem vsetattr vsim xack xackdel xadd xautoclaim xcfgset \
    xclaim xdel xdelex xgroup xidmprecord xinfo xlen xnack xpending xrange xread xreadgroup xrevrange xsetid xtrim \
    client|caching client|getredir client|info client|kill client|list client|no-evict client|no-touch client|pause \
    client|reply client|setinfo client|tracking client|trackinginfo client|unblock client|unpause";

/// The name in lower case, if it is one of them. A subcommand's is `container|name`.
pub fn unavailable(name: &[u8]) -> Option<&'static str> {
    NAMES.split(' ').find(|known| known.as_bytes().eq_ignore_ascii_case(name))
}
