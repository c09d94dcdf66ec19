# shellcheck shell=bash disable=SC2086,SC2154  # guest.sh sets the paths, which have no spaces
# The owner's computer, played by root: it runs the commands of docs/running.md as they stand, over real SSH.

# The commands of the manual's block with this number.
manual() {
    awk -v wanted="$1" '/^ *```/ { inside = !inside; block += inside; next } inside && block == wanted' \
        $clone/docs/running.md | sed 's/YOUR_USER/pi/g'
}

let_ssh_in() {
    mkdir -p /root/.ssh
    [[ -e /root/.ssh/id_ed25519 ]] || ssh-keygen -q -t ed25519 -N '' -f /root/.ssh/id_ed25519
    printf 'Host boardside.local\nHostName localhost\nStrictHostKeyChecking accept-new\nLogLevel ERROR\n' > /root/.ssh/config
    as_pi mkdir -p .ssh
    as_pi tee .ssh/authorized_keys < /root/.ssh/id_ed25519.pub > /dev/null
    systemctl start ssh
}

# The worst copy: no .git, no exec bits, Windows' line ends, the README's leftovers, and a file that is dropped later.
unpack_a_zip() {
    local folder=/srv/download/boardside-main
    mkdir /srv/download
    cp -r $clone /tmp/boardside-main
    touch /tmp/boardside-main/companion/dropped.py
    python3 -m zipfile --create /srv/boardside-main.zip /tmp/boardside-main
    python3 -m zipfile --extract /srv/boardside-main.zip /srv/download
    grep -rIlZ '' $folder | xargs -0 sed -i 's/\r\?$/\r/'
    mkdir -p $folder/.venv/bin $folder/node_modules
    ln -s /nowhere/python3 $folder/.venv/bin/python
}

copy_to_the_pi() {
    let_ssh_in
    env --chdir="$1" bash -ec "$(manual 1)" < /dev/null
}

# Logs in, and types the installer's line. The strict umask must not lock the table's user out.
install_on_the_pi() { { echo 'umask 077' && manual 3; } | bash -ec "$(manual 2)" > $notes/said 2>&1; }
