# Builds each system's installers on that system, tries them, and drafts a release for a tag such as v1.2.3.
# docs/architecture.md lists the secrets for signing. Without them, the installers are unsigned.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-2022 }
          - { system: macos, runner: macos-15 }
          # The oldest, since the program needs a C library as new as the one that it was built with.
          - { system: linux, runner: ubuntu-22.04 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version

      - name: Match the tag to the version
        if: github.ref_type == 'tag'
        run: grep -F "VERSION = \"${GITHUB_REF_NAME#v}\"" engine/core/version.py

      - name: Take the Windows signing key
        if: matrix.system == 'windows'
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE_BASE64 }}
        run: |
          [ -n "$CERTIFICATE" ] || exit 0
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/key.pfx"
          echo "WINDOWS_CERTIFICATE=$RUNNER_TEMP/key.pfx" >>"$GITHUB_ENV"

      - name: Take the macOS signing key
        if: matrix.system == 'macos'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE_BASE64 }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          [ -n "$CERTIFICATE" ] || exit 0
          keychain="$RUNNER_TEMP/signing.keychain-db"
          lock=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/key.p12"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$RUNNER_TEMP/key.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          identity=$(security find-identity -v -p codesigning "$keychain" | awk 'NR == 1 { print $2 }')
          echo "MACOS_SIGNING_IDENTITY=$identity" >>"$GITHUB_ENV"

      - name: Build
        env:
          SYSTEM: ${{ matrix.system }}
          PYTHONUTF8: "1"
          WINDOWS_CERTIFICATE_PASSWORD: ${{ matrix.system == 'windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
          WINDOWS_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
          APPLE_ID: ${{ matrix.system == 'macos' && secrets.APPLE_ID || '' }}
          APPLE_TEAM_ID: ${{ matrix.system == 'macos' && secrets.APPLE_TEAM_ID || '' }}
          APPLE_APP_PASSWORD: ${{ matrix.system == 'macos' && secrets.APPLE_APP_PASSWORD || '' }}
        run: python packaging/build "$SYSTEM"

      - name: Install, test, upgrade and remove on Windows
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          function Invoke-Installer($program, $arguments) {
            $status = (Start-Process $program $arguments -Wait -PassThru).ExitCode
            if ($status) { throw "$program $arguments failed, with status $status" }
          }
          function Test-EduFair($folder) {
            & "$folder\edufair.exe" self-test
            if ($LASTEXITCODE) { throw "The self-test failed in $folder" }
          }
          $setup, $msi = (Get-Item dist\*-Setup.exe).FullName, (Get-Item dist\*.msi).FullName
          $own, $shared = "$env:RUNNER_TEMP\São João\EduFair", "$env:ProgramFiles\EduFair"
          Invoke-Installer $setup "/S /D=$own"
          Invoke-Installer $setup "/S"
          Test-EduFair $own
          Invoke-Installer "$own\Uninstall.exe" "/S _?=$own"
          Invoke-Installer msiexec "/i `"$msi`" /qn"
          Test-EduFair $shared
          Invoke-Installer msiexec "/x `"$msi`" /qn"
          if ((Test-Path "$own\_internal") -or (Test-Path "$shared\_internal")) { throw "Files were left" }

      - name: Test from the disk image on macOS
        if: matrix.system == 'macos'
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/disk" dist/*.dmg
          codesign --verify --deep --strict "$RUNNER_TEMP/disk/EduFair.app"
          "$RUNNER_TEMP/disk/EduFair.app/Contents/MacOS/edufair" self-test

      - name: Install, test, upgrade and remove on Debian
        if: matrix.system == 'linux'
        run: sudo "$(command -v python)" packaging/check linux

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum --check SHA256SUMS-*.txt
          gh release create "$GITHUB_REF_NAME" --draft --title "EduFair ${GITHUB_REF_NAME#v}" --generate-notes ./*
