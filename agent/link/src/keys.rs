//! TLS with one pinned raw public key on each side (RFC 7250).
//!
//! There are no certificates, so no clock is consulted and no X.509 parser is linked.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use boardperf_wire::PublicKey;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair as _, UnparsedPublicKey};
use rustls::client::AlwaysResolvesClientRawPublicKeys;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::ring::{cipher_suite, kx_group};
use rustls::crypto::{
    CryptoProvider, GetRandomFailed, KeyProvider, SecureRandom, WebPkiSupportedAlgorithms,
};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::sign::{CertifiedKey, Signer, SigningKey};
use rustls::time_provider::TimeProvider;
use rustls::{
    CertificateError, DigitallySignedStruct, DistinguishedName, Error, SignatureAlgorithm,
    SignatureScheme,
};

/// The DER that precedes an Ed25519 key in a SubjectPublicKeyInfo (RFC 8410).
const KEY_INFO_PREFIX: [u8; 12] = [0x30, 0x2a, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 3, 0x21, 0];

#[derive(Debug, Clone)]
pub struct KeyPair {
    pair: Arc<Ed25519KeyPair>,
    public: PublicKey,
}

/// The peers that may complete a handshake.
#[derive(Debug)]
pub enum Trust {
    Keys(Vec<PublicKey>),
    /// Whoever comes first, and from then on only that key.
    FirstUse(OnceLock<PublicKey>),
}

impl KeyPair {
    /// For one session; it is never written anywhere.
    pub fn generate() -> io::Result<Self> {
        Self::from_seed(&random_seed()?)
    }

    /// A lasting key, which is made on first use in a file that only its owner can read.
    pub fn load_or_create(path: &Path) -> io::Result<Self> {
        if !path.exists() {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let mut options = fs::OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let draft = path.with_extension(std::process::id().to_string());
            let mut file = options.write(true).create_new(true).open(&draft)?;
            let written =
                writeln!(file, "{}", hex::encode(random_seed()?)).and_then(|()| file.sync_all());
            // Of two that race, the first link wins and both read its key.
            let linked = written.and_then(|()| fs::hard_link(&draft, path));
            fs::remove_file(draft)?;
            linked.or_else(|error| if path.exists() { Ok(()) } else { Err(error) })?;
        }
        let mut seed = [0; 32];
        hex::decode_to_slice(fs::read(path)?.trim_ascii(), &mut seed)
            .map_err(|_| io::Error::other("it holds no key; remove it to get a new one"))?;
        Self::from_seed(&seed)
    }

    fn from_seed(seed: &[u8; 32]) -> io::Result<Self> {
        let pair =
            Ed25519KeyPair::from_seed_unchecked(seed).map_err(|_| io::ErrorKind::InvalidData)?;
        let public =
            pair.public_key().as_ref().try_into().map_err(|_| io::ErrorKind::InvalidData)?;
        Ok(Self { pair: Arc::new(pair), public: PublicKey(public) })
    }

    pub fn public(&self) -> PublicKey {
        self.public
    }

    pub(crate) fn server(&self, clients: Arc<Trust>) -> io::Result<QuicServerConfig> {
        let key = AlwaysResolvesServerRawPublicKeys::new(self.certified());
        let mut config = rustls::ServerConfig::builder_with_details(provider(), Arc::new(Platform))
            .with_protocol_versions(&[&rustls::version::TLS13])
            .map_err(io::Error::other)?
            .with_client_cert_verifier(clients)
            .with_cert_resolver(Arc::new(key));
        config.send_tls13_tickets = 0;
        config.try_into().map_err(io::Error::other)
    }

    pub(crate) fn client(&self, server: Arc<Trust>) -> io::Result<QuicClientConfig> {
        let key = AlwaysResolvesClientRawPublicKeys::new(self.certified());
        rustls::ClientConfig::builder_with_details(provider(), Arc::new(Platform))
            .with_protocol_versions(&[&rustls::version::TLS13])
            .map_err(io::Error::other)?
            .dangerous()
            .with_custom_certificate_verifier(server)
            .with_client_cert_resolver(Arc::new(key))
            .try_into()
            .map_err(io::Error::other)
    }

    fn certified(&self) -> Arc<CertifiedKey> {
        Arc::new(CertifiedKey::new(vec![key_info(self.public).into()], Arc::new(self.clone())))
    }

    /// Claims a public key without holding its private half.
    #[cfg(test)]
    pub(crate) fn posing_as(self, public: PublicKey) -> Self {
        Self { public, ..self }
    }
}

impl SigningKey for KeyPair {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        offered.contains(&SignatureScheme::ED25519).then(|| Box::new(self.clone()) as _)
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::ED25519
    }
}

impl Signer for KeyPair {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(self.pair.sign(message).as_ref().to_vec())
    }

    fn scheme(&self) -> SignatureScheme {
        SignatureScheme::ED25519
    }
}

fn random_seed() -> io::Result<[u8; 32]> {
    let mut seed = [0; 32];
    Platform.fill(&mut seed).map_err(|_| io::Error::other("the system gave no random bytes"))?;
    Ok(seed)
}

fn key_info(key: PublicKey) -> Vec<u8> {
    [KEY_INFO_PREFIX.as_slice(), &key.0].concat()
}

/// Only what we negotiate; ring's default provider would link RSA and the NIST curves too.
fn provider() -> Arc<CryptoProvider> {
    Arc::new(CryptoProvider {
        // Many boards have no AES instructions. QUIC's first packets need AES-128-GCM regardless.
        cipher_suites: vec![
            cipher_suite::TLS13_CHACHA20_POLY1305_SHA256,
            cipher_suite::TLS13_AES_128_GCM_SHA256,
        ],
        kx_groups: vec![kx_group::X25519],
        signature_verification_algorithms: WebPkiSupportedAlgorithms { all: &[], mapping: &[] },
        secure_random: &Platform,
        key_provider: &Platform,
    })
}

#[derive(Debug)]
struct Platform;

impl SecureRandom for Platform {
    fn fill(&self, bytes: &mut [u8]) -> Result<(), GetRandomFailed> {
        use ring::rand::SecureRandom;
        ring::rand::SystemRandom::new().fill(bytes).map_err(|_| GetRandomFailed)
    }
}

impl KeyProvider for Platform {
    fn load_private_key(&self, _: PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, Error> {
        Err(Error::General("keys are generated, never loaded".into()))
    }
}

impl TimeProvider for Platform {
    fn current_time(&self) -> Option<UnixTime> {
        Some(UnixTime::since_unix_epoch(std::time::Duration::ZERO))
    }
}

impl Trust {
    pub fn only(key: PublicKey) -> Arc<Self> {
        Arc::new(Self::Keys(vec![key]))
    }

    /// Holds once the peer has signed with a key that is trusted.
    fn check(
        &self,
        presented: &CertificateDer<'_>,
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), Error> {
        let key = presented.strip_prefix(&KEY_INFO_PREFIX).and_then(|key| key.try_into().ok());
        let key = PublicKey(key.ok_or(CertificateError::BadEncoding)?);
        UnparsedPublicKey::new(&ED25519, key.0)
            .verify(message, signature)
            .map_err(|_| CertificateError::BadSignature)?;
        let trusted = match self {
            Self::Keys(keys) => keys.contains(&key),
            Self::FirstUse(first) => *first.get_or_init(|| key) == key,
        };
        trusted.then_some(()).ok_or(CertificateError::ApplicationVerificationFailure.into())
    }
}

/// The methods that rustls's two verifier traits have in common. A key is judged together with its
/// signature, which TLS 1.3 always demands, so the traits' checks of the key alone pass.
macro_rules! signature_checks {
    () => {
        fn verify_tls13_signature(
            &self,
            message: &[u8],
            presented: &CertificateDer<'_>,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            self.check(presented, message, signed.signature())?;
            Ok(HandshakeSignatureValid::assertion())
        }

        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer<'_>,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(rustls::PeerIncompatible::Tls12NotOffered.into())
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }

        fn requires_raw_public_keys(&self) -> bool {
            true
        }
    };
}

impl ServerCertVerifier for Trust {
    signature_checks!();

    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }
}

impl ClientCertVerifier for Trust {
    signature_checks!();

    fn verify_client_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }
}
