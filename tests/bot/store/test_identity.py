"""The deployed way to Table Storage: HTTPS, and a managed identity's token in place of a key."""

import asyncio
import ipaddress
import os
import sys
import time
from datetime import UTC, datetime, timedelta

import jwt
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.azurite import ACCOUNT, running_azurite
from tests.support.tally import Added


def write_certificate(folder):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=loopback")
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "cert.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "key.pem").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    return str(folder / "cert.pem"), str(folder / "key.pem")


async def test_a_managed_identity_writes_and_reads_a_table(azurite, rig, aiohttp_server, tmp_path):
    async def grant(request):
        now = int(time.time())
        claims = {"aud": request.query["resource"], "iss": "https://sts.windows.net/stand-in/"}
        token = jwt.encode(claims | {"iat": now - 60, "nbf": now - 60, "exp": now + 3600}, "k" * 32)
        return web.json_response(
            {"access_token": token, "expires_on": str(now + 3600), "resource": claims["aud"]}
        )

    identity = web.Application()
    identity.router.add_get("/token", grant)
    certificate, key = write_certificate(tmp_path)
    await (await rig.instance(publishes=False)).do(Added(1))
    with running_azurite("--oauth", "basic", "--cert", certificate, "--key", key) as server:
        # A process of its own, since aiohttp settles whom it trusts when it is imported.
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PICKAXE", "AZURE", "IDENTITY"))
        } | {
            "SSL_CERT_FILE": certificate,
            "IDENTITY_ENDPOINT": str((await aiohttp_server(identity)).make_url("/token")),
            "IDENTITY_HEADER": "stand-in",
            "AZURE_CLIENT_ID": "our-identity",
            "PICKAXE_TABLE_ENDPOINT": f"https://127.0.0.1:{server.port}/{ACCOUNT}",
        }
        command = [sys.executable, "-m", "bot", "restore", "--from", rig.spec, "--store", "azure-table:games"]
        process = await asyncio.create_subprocess_exec(
            *command, env=environment, stdout=asyncio.subprocess.PIPE
        )
        output, _ = await process.communicate()
    assert (process.returncode, b"(1 move)" in output) == (0, True)
