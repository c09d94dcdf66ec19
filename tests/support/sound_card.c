/* A card's mixer for the real amixer: one volume and its switch, kept in a file of one line. */

#include <alsa/asoundlib.h>
#include <alsa/control_external.h>

static snd_ctl_ext_t mixer;
static char path[4096], control[32];
static long least, most, values[2]; /* the level, and the switch */
static int scale[4] = {SND_CTL_TLVT_DB_MINMAX, 2 * sizeof(int)};

static int count(snd_ctl_ext_t *ext) { return 2; }

static int list(snd_ctl_ext_t *ext, unsigned int index, snd_ctl_elem_id_t *id) {
    char whole[64];
    snprintf(whole, sizeof whole, "%s Playback %s", control, index ? "Switch" : "Volume");
    snd_ctl_elem_id_set_interface(id, SND_CTL_ELEM_IFACE_MIXER);
    snd_ctl_elem_id_set_name(id, whole);
    return 0;
}

static snd_ctl_ext_key_t find(snd_ctl_ext_t *ext, const snd_ctl_elem_id_t *id) {
    return strstr(snd_ctl_elem_id_get_name(id), "Switch") != NULL;
}

static int describe(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, int *type, unsigned int *access,
                    unsigned int *channels) {
    *type = key ? SND_CTL_ELEM_TYPE_BOOLEAN : SND_CTL_ELEM_TYPE_INTEGER;
    *access = SND_CTL_EXT_ACCESS_READWRITE | (key ? 0 : SND_CTL_EXT_ACCESS_TLV_READ);
    *channels = 1;
    return 0;
}

static int range(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, long *low, long *high, long *step) {
    *low = least, *high = most, *step = 0;
    return 0;
}

static int get(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, long *value) {
    *value = values[key];
    return 0;
}

static int set(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, long *value) {
    FILE *file = fopen(path, "w");
    if (!file) return -ENODEV;
    values[key] = *value;
    fprintf(file, "%s %ld %ld %d %d %ld %ld", control, least, most, scale[2], scale[3], values[0], values[1]);
    fclose(file);
    return 1;
}

static int no_event(snd_ctl_ext_t *ext, snd_ctl_elem_id_t *id, unsigned int *mask) { return -EAGAIN; }

static const snd_ctl_ext_callback_t callbacks = {
    .elem_count = count, .elem_list = list, .find_elem = find, .get_attribute = describe,
    .get_integer_info = range, .read_integer = get, .write_integer = set, .read_event = no_event,
};

SND_CTL_PLUGIN_DEFINE_FUNC(emulated) {
    snd_config_t *setting;
    const char *given;
    if (snd_config_search(conf, "file", &setting) || snd_config_get_string(setting, &given)) return -EINVAL;
    snprintf(path, sizeof path, "%s", given);
    FILE *file = fopen(path, "r");
    if (!file) return -ENODEV;
    int fields = fscanf(file, "%31s %ld %ld %d %d %ld %ld", control, &least, &most, scale + 2, scale + 3, values, values + 1);
    fclose(file);
    if (fields != 7) return -EINVAL;
    mixer = (snd_ctl_ext_t){.version = SND_CTL_EXT_VERSION, .poll_fd = -1, .callback = &callbacks};
    mixer.tlv.p = (unsigned int *)scale;
    int error = snd_ctl_ext_create(&mixer, name, mode);
    *handlep = mixer.handle;
    return error;
}

SND_CTL_PLUGIN_SYMBOL(emulated);
